"""Hand histories: each site's text becomes a transcript, which is replayed, checked and made a hand."""
