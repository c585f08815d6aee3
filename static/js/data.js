// A file dropped anywhere on the page, or chosen, is read at once.
const input = document.getElementById("arquivo");

if (input) {
  input.addEventListener("change", () => input.files.length && input.form.requestSubmit());
  document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    input.files = event.dataTransfer.files;
    input.form.requestSubmit();
  });
}
