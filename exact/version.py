__version__ = "0.3.0"
MADE_WITH = f"exact-baccarat {__version__}"  # as published files say it
