# docker compose up -d --build
services:
  cribbage:
    build: .
    image: cribbage-bot
    # The bot paces its own logins, so a crash loop cannot use up Discord's 1,000 a day.
    restart: unless-stopped
    env_file: .env
    environment:
      # In the volume, whatever .env says.
      CRIBBAGE_DATABASE: /data/cribbage.db
    volumes:
      - cribbage:/data
    logging:
      driver: local  # which rotates them

volumes:
  cribbage:
    # The same volume as `docker run -v cribbage:/data`.
    name: cribbage
