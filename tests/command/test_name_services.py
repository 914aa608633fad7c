"""Users, groups and hosts from a source that a static executable cannot load, with a stand-in for getent."""

import subprocess
import unittest

from support import CommandTest

ISOLATE = ["unshare", "--map-root-user", "--net", "--mount"]
MOUNT = 'mount --bind getent /usr/bin/getent && mount --bind nsswitch.conf /etc/nsswitch.conf && exec ./program'

GETENT = '''#!/bin/sh
case "$2 $3" in
"passwd ada" | "passwd 71000") echo "ada:*:71000:72000:Ada L:/home/ada:/bin/sh" ;;
"group crew" | "group 72000") echo "crew:*:72000:ada,bob" ;;
"ahostsv4 printer.test" | "ahosts printer.test") printf '127.0.0.9  STREAM printer.test\\n127.0.0.9  DGRAM\\n' ;;
"hosts 127.0.0.9") echo "127.0.0.9  printer.test" ;;
"services ledger/tcp" | "services 47001/tcp") echo "ledger  47001/tcp" ;;
*) exit 2 ;;
esac
'''

PROGRAM = '''
pcntl_async_signals(true);
pcntl_signal(SIGCHLD, fn() => print "a child that the program did not start");
$server = @stream_socket_server("udp://printer.test:9", flags: STREAM_SERVER_BIND);
echo json_encode([
    posix_getpwnam("ada")["uid"] ?? null, posix_getpwuid(71000)["gecos"] ?? null, posix_getpwnam("71000"),
    posix_getgrnam("crew")["members"] ?? null, posix_getgrgid(72000)["name"] ?? null, posix_getgrnam("absent"),
    gethostbyname("printer.test"), gethostbyaddr("127.0.0.9"), $server ? stream_socket_get_name($server, false) : null,
    getservbyname("ledger", "tcp"), getservbyport(47001, "tcp"),
]);
'''


class OtherSourcesTest(CommandTest):
    def look_up(self, sources):
        if subprocess.run([*ISOLATE, "true"], capture_output=True).returncode:
            raise unittest.SkipTest("namespaces are not available")
        self.write("getent", GETENT).chmod(0o755)
        databases = ["passwd", "group", "hosts", "services"]
        self.write("nsswitch.conf", "".join(f"{name}: {sources}\n" for name in databases))
        self.compile(PROGRAM)
        return self.output_of(*ISOLATE, "sh", "-c", MOUNT)

    def test_other_sources_are_asked_through_getent(self):
        self.assertEqual(self.look_up("files [NOTFOUND=continue] ldap"),
                         '[71000,"Ada L",false,["ada","bob"],"crew",false,'
                         '"127.0.0.9","printer.test","127.0.0.9:9",47001,"ledger"]')

    def test_nothing_is_run_where_there_are_only_files(self):
        self.assertEqual(self.look_up("files # ldap"),
                         '[null,null,false,null,null,false,"printer.test","127.0.0.9",null,false,false]')
