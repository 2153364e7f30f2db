// The token is in a cookie by now: keep it out of sight of whoever looks at the GM's screen.
{
  const address = new URL(location.href);
  if (address.searchParams.has("token")) {
    address.searchParams.delete("token");
    history.replaceState(null, "", address);
  }
}
