// After a panic no Rust code can be trusted to run, so this opens the dialog that the app keeps ready.

/** @param {unknown} error */
function reportCrash(error) {
  if (error instanceof WebAssembly.RuntimeError) document.querySelector(/** @type {"dialog"} */ ("dialog.crash"))?.showModal();
}

addEventListener("error", (event) => reportCrash(event.error));
addEventListener("unhandledrejection", (event) => reportCrash(event.reason));
