"""Characters, homebrew, recaps and whole campaigns, in the files that people have. Internal."""
