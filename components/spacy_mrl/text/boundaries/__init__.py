"""Where sentences end: by a small learnt model in Hebrew and Serbian, and else by rule."""
