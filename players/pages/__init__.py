"""The pages for signing in to authorise an app, and for resetting a password."""
