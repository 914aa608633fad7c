"""Serves one zipped package over HTTPS on loopback, from a child, and returns once that listens."""

import hashlib
import http.server
import json
import os
import ssl
import zipfile
from pathlib import Path

package = {"name": "trial/greeting", "version": "1.2.0", "autoload": {"psr-4": {"Trial\\": "src"}}}
files = {"composer.json": json.dumps(package),
         "src/Greeting.php": "<?php namespace Trial; class Greeting { const TEXT = 'hello from the package'; }"}
with zipfile.ZipFile("greeting.zip", "w") as archive:
    for name, text in files.items():
        archive.writestr(zipfile.ZipInfo(f"greeting/{name}"), text, zipfile.ZIP_DEFLATED)
checksum = hashlib.sha1(Path("greeting.zip").read_bytes()).hexdigest()
dist = {"type": "zip", "url": "https://localhost:8443/greeting.zip", "shasum": checksum}
Path("packages.json").write_text(json.dumps({"packages": {"trial/greeting": {"1.2.0": {**package, "dist": dist}}}}))

context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain("certificate.pem", "key.pem")
server = http.server.ThreadingHTTPServer(("127.0.0.1", 8443), http.server.SimpleHTTPRequestHandler)
server.socket = context.wrap_socket(server.socket, server_side=True)
if not os.fork():
    server.serve_forever()
