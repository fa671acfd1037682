// Asking again from this page makes the request our own.
document.getElementById("confirm").addEventListener("submit", (event) => {
  event.preventDefault();
  location.replace(`/${location.search}&`);
});
