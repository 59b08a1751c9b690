# The image holds what `npm pack` packs. That is plain JavaScript, so it is built once, whatever the platform.
FROM --platform=$BUILDPLATFORM node:24-slim AS build
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN mkdir /app \
  && npm pack --pack-destination /tmp \
  && tar -xzf /tmp/bulkhead-*.tgz --strip-components=1 -C /app

FROM node:24-slim
COPY --from=build /app /app
# Left alone, Node gives the heap half of the container's memory limit, no less than 256 MB, and 16 MB more for new objects.
ENV NODE_ENV=production NODE_OPTIONS="--max-old-space-size-percentage=75 --max-semi-space-size=4"
# Otherwise each of Node's threads keeps the memory that it has once needed.
ENV MALLOC_ARENA_MAX=1
WORKDIR /app
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["node", "/app/dist/main.js"]
CMD ["run"]
