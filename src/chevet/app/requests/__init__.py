"""Every request, with its view. A module added anywhere below is found by itself."""
