// An old browser skips these, and the page only looks a little plainer.
const OPTIONAL = [
  "at-rules.font-face.size-adjust",
  "at-rules.page",
  "at-rules.page.size",
  "properties.accent-color",
  "properties.overflow-anchor",
  "properties.overscroll-behavior",
  "properties.resize",
  "properties.scrollbar-color",
  "properties.scrollbar-width",
  "selectors.-moz-progress-bar",
];
// These are flagged for what we do not rely on: round outlines, and use in a flex container.
const WORKING = ["properties.outline", "properties.align-content.flex_context.start_end"];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: [...OPTIONAL, ...WORKING] } }],
    // The plugin does not look inside custom properties, where colours are.
    "function-disallowed-list": ["light-dark", "color-mix"],
  },
};
