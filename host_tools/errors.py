"""The one exception that reaches a user."""


class UserError(Exception):
    """A mistake that the user can mend. Its message names the cause and the fix."""


def art_tools_missing(needer: str, error: ModuleNotFoundError) -> UserError:
    return UserError(
        f"{needer} needs the art tools, and {error.name} is missing. In the project's folder, run "
        '`make setup`, or `pip install ".[art]"`.'
    )
