FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /out/matriz-oculta ./cmd/matriz-oculta && mkdir /out/data

FROM scratch
COPY --from=build /out/matriz-oculta /matriz-oculta
COPY --from=build --chown=65532:65532 /out/data /data
VOLUME /data
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["/matriz-oculta", "serve", "--addr", ":8080", "--data", "/data"]
