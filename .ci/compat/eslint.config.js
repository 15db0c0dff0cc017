import data from "@mdn/browser-compat-data" with { type: "json" };
import compat from "eslint-plugin-compat";

const FLOOR = { safari_ios: 15.4, chrome: 105 };
// The scripts use these only where they exist.
const OPTIONAL = ["navigator.vibrate", "navigator.wakeLock"];

const isOldEnough = ({ support }) =>
  Object.entries(FLOOR).every(([browser, floor]) =>
    [support[browser]].flat().some((each) => parseFloat(each?.version_added) <= floor));

// The plugin cannot tell an object's type, so it misses methods. Their names give them away.
const { Array, Iterator, Map, Promise, Set, String } = data.javascript.builtins;
const { Document, Element, HTMLElement, HTMLDialogElement, HTMLInputElement } = data.api;
const members = (...types) => types.flatMap(Object.entries).filter(([, member]) => member.__compat);
const known = members(...Object.values(data.api), ...Object.values(data.javascript.builtins))
  .filter(([, member]) => isOldEnough(member.__compat))
  .map(([name]) => name);
const tooNew = members(Array, Iterator, Map, Promise, Set, String, Document, Element, HTMLElement, HTMLDialogElement, HTMLInputElement)
  .map(([name]) => name)
  .filter((name, index, all) => !known.includes(name) && all.indexOf(name) === index);

export default [
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022 },
    settings: { lintAllEsApis: true, polyfills: OPTIONAL },
    rules: {
      "no-restricted-properties": ["error", ...tooNew.map((property) => ({ property }))],
      "no-restricted-syntax": ["error", "StaticBlock", "Literal[regex.pattern=/\\(\\?<[=!]/]"],
    },
  },
];
