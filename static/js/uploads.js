// Pictures that are picked, dropped or pasted go up one at a time, since the server takes one.

const uploadForm = (target) => target.closest?.(".leaf")?.querySelector("#upload");
let queue = Promise.resolve();

function upload(form, files) {
  const input = form.elements.picture;
  for (const picture of files) {
    if (picture.size <= input.dataset.megabytes * 2 ** 20) {
      queue = queue.then(() => htmx.ajax("post", form.action, { source: form, swap: "none", values: { picture } }).catch(() => {}));
    } else {
      input.setCustomValidity(`${picture.name}: ${input.dataset.refusal}`);
      input.reportValidity();
      input.addEventListener("blur", () => input.setCustomValidity(""), { once: true });
    }
  }
}

// The limit is for each picture, so the check of an input's files together must not hear of it.
document.addEventListener("change", (event) => {
  const input = event.target;
  if (input.form?.id !== "upload") return;
  event.stopPropagation();
  const files = [...input.files];
  input.value = "";
  input.setCustomValidity("");
  upload(input.form, files);
}, true);

document.addEventListener("dragover", (event) => {
  if (uploadForm(event.target) && event.dataTransfer.types.includes("Files")) event.preventDefault();
});

function take(event, data) {
  const form = uploadForm(event.target);
  if (!form || !data.files.length) return;
  event.preventDefault();
  upload(form, [...data.files]);
}

document.addEventListener("drop", (event) => take(event, event.dataTransfer));
// Text that is copied from an office program comes with a picture of itself.
document.addEventListener("paste", (event) => event.clipboardData.types.includes("text/rtf") || take(event, event.clipboardData));
