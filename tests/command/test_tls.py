"""TLS from an executable that is alone in its root folder."""

import http.server
import ssl
import threading

from support import CommandTest, Greeter

PROGRAM = """
    [, $port, $roots] = $argv + [2 => null];
    $ssl = ['peer_name' => 'localhost'] + ($roots == 'option' ? ['cafile' => __DIR__ . '/roots.pem'] : []);
    if ($roots == 'variable') putenv('SSL_CERT_FILE=' . __DIR__ . '/roots.pem');
    set_error_handler(fn($level, $message) => print(str_contains($message, 'signature') ? 'bad signature ' : ''));
    $context = stream_context_create(['ssl' => $ssl]);
    echo file_get_contents("https://127.0.0.1:$port/", false, $context) ?: 'refused', "\\n";
    $handle = curl_init("https://localhost:$port/");
    curl_setopt_array($handle, [CURLOPT_RETURNTRANSFER => true, CURLOPT_PROXY => '']);
    if ($roots == 'option') curl_setopt($handle, CURLOPT_CAINFO, $ssl['cafile']);
    echo curl_exec($handle) ?: curl_error($handle), "\\n";
    $key = openssl_pkey_new(['private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => 'prime256v1']);
    echo openssl_csr_get_subject(openssl_csr_new(['CN' => 'me'], $key))['C'], "\\n";
"""


class TlsTest(CommandTest):
    def make_certificate(self, name, subject, *options):
        self.output_of("openssl", "req", "-config", "/dev/null", "-x509", "-newkey", "rsa:2048", "-noenc", "-days", "1",
                       "-subj", subject, "-keyout", f"{name}.key", "-out", f"{name}.pem", *options)

    def serve(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.folder / "server.pem", self.folder / "server.key")
        server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), Greeter))
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.shutdown)
        return server.server_port

    def test_trusts_shipped_roots_and_else_the_built_in_ones(self):
        # The authority only borrows the name of one of Mozilla's. So a client that has the real one finds a wrong
        # signature, where any other finds no issuer.
        self.make_certificate("roots", "/C=US/O=Internet Security Research Group/CN=ISRG Root X1")
        self.make_certificate("server", "/CN=localhost", "-CA", "roots.pem", "-CAkey", "roots.key")
        program = self.compile(PROGRAM, "--embed", "roots.pem")
        port = self.serve()
        for name in "SSL_CERT_FILE", "SSL_CERT_DIR", "OPENSSL_CONF":
            self.environment.pop(name, None)
        for roots in "option", "variable":
            self.assertEqual(self.run_alone(program, port, roots), "hello\nhello\nAU\n")
        self.assertRegex(self.run_alone(program, port), r"^bad signature refused\n.*signature.*\nAU\n$")
        self.assertIn("unable to get local issuer", self.run_alone(program, port, variables={"SSL_CERT_FILE": "/none"}))
