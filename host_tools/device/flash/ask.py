"""Asks the maker a question, when the command line left it open."""

from collections.abc import Mapping

from host_tools.errors import UserError


def choose(question: str, choices: Mapping[str, str], flag: str) -> str:
    """One key of `choices`, picked by number or by name. `flag` is the option that skips the question."""
    names = list(choices)
    print(question)
    for number, name in enumerate(names, 1):
        print(f"  {number}. {name:20} {choices[name]}")
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    while True:
        try:
            answer = input(f"Type a number from 1 to {len(names)}: ").strip().lower()
        except (EOFError, RuntimeError):
            print()
            raise UserError(
                f"{question} Nobody answered, so say it with --{flag} ({flag.upper()}= with make): "
                f"{', '.join(names)}."
            ) from None
        if (choice := numbered.get(answer, answer)) in choices:
            return choice
