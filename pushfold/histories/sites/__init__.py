"""One small reader a site. Each turns the text of one hand into a `Transcript`, and judges nothing."""
