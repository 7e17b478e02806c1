// Replaces this document with the report that the page sends.

addEventListener("message", ({ source, origin, data }) => {
  if (source !== parent || origin !== location.origin || typeof data !== "string") return;
  document.open();
  document.write(data);
  document.close();
});
