"""The hardware: switches and buzzer through gpiozero, the panel through luma, and systemd."""
