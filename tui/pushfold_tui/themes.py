"""Two themes that tell things apart by blue against orange, never by red against green."""

from textual.theme import Theme

DARK = Theme(
    name="pushfold-dark",
    primary="#5fafff",
    secondary="#005faf",
    accent="#5fafff",
    warning="#ffaf00",
    error="#ff875f",
    success="#5fafff",
    foreground="#dadde3",
    background="#12151b",
    surface="#1b1f27",
    panel="#282d38",
    variables={"block-cursor-background": "#005faf", "block-cursor-foreground": "#ffffff"},
)

LIGHT = Theme(
    name="pushfold-light",
    primary="#005faf",
    secondary="#005faf",
    accent="#005faf",
    warning="#935200",
    error="#b83c00",
    success="#005faf",
    foreground="#1c2028",
    background="#fbfbfc",
    surface="#eef0f3",
    panel="#dfe3e9",
    dark=False,
    variables={"block-cursor-background": "#005faf", "block-cursor-foreground": "#ffffff"},
)
