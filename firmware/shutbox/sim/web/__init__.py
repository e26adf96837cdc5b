"""The simulator in a browser.

The page sends what hands do (`bench`) and is sent what eyes and ears would get (`scene`), over one
WebSocket (`server`). It knows no rule of the game.
"""
