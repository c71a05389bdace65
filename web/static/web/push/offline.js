// Leaves the offline page for the one that was asked for, once the server answers.
{
  const PAUSE = 3000;
  // Reloading keeps an invite code, which a link to the same address would drop.
  const reload = () => location.reload();
  const look = () =>
    fetch(location, { method: "HEAD", cache: "no-store" }).then(reload, () =>
      setTimeout(look, PAUSE),
    );
  document.querySelector("button").onclick = reload;
  addEventListener("online", reload);
  if (location.pathname !== "/offline/") setTimeout(look, PAUSE);
}
