services:
  navarch:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN=your-token in .env}
      NAVARCH_BLOCKED: ${NAVARCH_BLOCKED:-}
      NAVARCH_BACKUPS: ${NAVARCH_BACKUPS:-}
      NAVARCH_WORKERS: ${NAVARCH_WORKERS:-}
      NAVARCH_LOG: ${NAVARCH_LOG:-}
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    stop_grace_period: 30s

volumes:
  data:
