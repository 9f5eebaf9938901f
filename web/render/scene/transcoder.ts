// Becomes the worker whose source it is sent first. The server knows it by its name, and gives it a security policy of
// its own: it may run text, and reach nothing.

addEventListener('message', ({ data }: MessageEvent<string>) => new Function(data)(), { once: true });
