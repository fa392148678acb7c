// The manifest must name a script at a fixed address. The functions themselves load from taskpane.html.
