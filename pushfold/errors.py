"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that pushfold refuses: `field` names it and `reason` says, in one line, what is wrong."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(field, reason)
        self.field = field
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.field}: {self.reason}"
