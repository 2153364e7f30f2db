"""The application over HTTP. Nothing else imports the web framework."""
