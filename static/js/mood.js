// An open page takes on a new mood as soon as a panel tells of it.

document.addEventListener("htmx:afterSettle", () => {
  const [mood, page] = [document.getElementById("mood")?.value, document.documentElement.dataset];
  if (mood !== undefined && mood !== page.mood) page.mood = mood;
});
