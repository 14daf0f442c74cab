from tests.screens.conftest import stage  # noqa: F401  (a fixture)
