"""The one exception that reaches a user."""


class UserError(Exception):
    """A mistake that the user can mend. Its message names the cause and the fix."""
