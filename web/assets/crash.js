// After a panic no Rust code can be trusted to run, so this opens the dialog that the app keeps ready.

/** @param {unknown} error */
function reportCrash(error) {
  const dialog = document.querySelector(/** @type {"dialog"} */ ("dialog.crash"));
  if (!(error instanceof WebAssembly.RuntimeError) || !dialog) return;
  // Later errors only follow from the first.
  const cause = dialog.querySelector("samp");
  if (cause) cause.textContent ||= error.message;
  dialog.showModal();
}

addEventListener("error", (event) => reportCrash(event.error));
addEventListener("unhandledrejection", (event) => reportCrash(event.reason));
