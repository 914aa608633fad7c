"""The DNS functions, against a name server of the test's own in a network that has nothing else."""

import subprocess
import sys
import unittest

from support import CommandTest

ISOLATE = ["unshare", "--map-root-user", "--net", "--mount"]

# Brings up the loopback interface, points the resolver at it, and answers queries while the program runs.
SERVER = r'''
import fcntl, socket, struct, subprocess, sys, threading

def text(words): return b"".join(bytes([len(word)]) + word for word in words.split())
SELF = b"\xc0\x0c"
RECORDS = {1: [bytes([192, 0, 2, 1])], 15: [b"\0\x0a" + text(b"mail") + SELF], 16: [text(b"one two")],
           28: [bytes(15) + b"\1"], 33: [struct.pack(">HHH", 1, 2, 443) + SELF], 257: [b"\0" + text(b"issue") + b"ca"],
           38: [b"\x40" + bytes(7) + b"\5" + SELF]}

def serve():
    while True:
        query, sender = server.recvfrom(512)
        end = query.index(0, 12) + 5
        kind = int.from_bytes(query[end - 4:end - 2], "big")
        is_known = query[12:].startswith(text(b"site test"))
        found = RECORDS.get(kind, []) if is_known else []
        reply = query[:2] + struct.pack(">5H", 0x8180 if is_known else 0x8183, 1, len(found), 0, 0) + query[12:end]
        server.sendto(reply + b"".join(SELF + struct.pack(">HHIH", kind, 1, 60, len(d)) + d for d in found), sender)

server = socket.socket(type=socket.SOCK_DGRAM)
fcntl.ioctl(server, 0x8914, struct.pack("16sH22x", b"lo", 1))  # SIOCSIFFLAGS, IFF_UP
server.bind(("127.0.0.1", 53))
subprocess.run(["mount", "--bind", "resolv.conf", "/etc/resolv.conf"], check=True)
threading.Thread(target=serve, daemon=True).start()
sys.exit(subprocess.run(sys.argv[1:]).returncode)
'''

PROGRAM = '''<?php
foreach (dns_get_record("site.test", DNS_ALL) as $record) echo json_encode(array_slice($record, 2)), "\\n";
echo json_encode([dns_get_record("other.test", DNS_A), checkdnsrr("site.test"), checkdnsrr("site.test", "ns")]), "\\n";
echo json_encode([getmxrr("site.test", $hosts, $weights), $hosts, $weights, gethostbyname("site.test")]), "\\n";
'''

EXPECTED = '''\
{"ttl":60,"type":"A","ip":"192.0.2.1"}
{"ttl":60,"type":"MX","pri":10,"target":"mail.site.test"}
{"ttl":60,"type":"TXT","txt":"onetwo","entries":["one","two"]}
{"ttl":60,"type":"AAAA","ipv6":"::1"}
{"ttl":60,"type":"SRV","pri":1,"weight":2,"port":443,"target":"site.test"}
{"ttl":60,"type":"A6","masklen":64,"ipv6":"::5","chain":"site.test"}
{"ttl":60,"type":"CAA","flags":0,"tag":"issue","value":"ca"}
[[],true,false]
[true,["mail.site.test"],[10],"192.0.2.1"]
'''


class NameServerTest(CommandTest):
    def test_records_are_read_by_a_static_executable(self):
        if subprocess.run([*ISOLATE, "true"], capture_output=True).returncode:
            raise unittest.SkipTest("namespaces are not available")
        self.write("resolv.conf", "nameserver 127.0.0.1\n")
        self.build(self.write("main.php", PROGRAM))
        self.assertEqual(self.output_of(*ISOLATE, sys.executable, "-c", SERVER, "./program"), EXPECTED)
