__version__ = "0.2.0"
MADE_WITH = f"exact-baccarat {__version__}"  # as published files say it
