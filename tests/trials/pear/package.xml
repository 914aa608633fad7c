<?xml version="1.0" encoding="UTF-8"?>
<package version="2.0" xmlns="http://pear.php.net/dtd/package-2.0" xmlns:tasks="http://pear.php.net/dtd/tasks-1.0">
 <name>Greeting</name>
 <uri>http://localhost/Greeting</uri>
 <summary>Greets</summary>
 <description>A package with one class.</description>
 <lead><name>tusk</name><user>tusk</user><email>tusk@localhost</email><active>yes</active></lead>
 <date>2024-01-01</date>
 <version><release>1.2.0</release><api>1.2.0</api></version>
 <stability><release>stable</release><api>stable</api></stability>
 <license>MIT</license>
 <notes>The first release.</notes>
 <contents>
  <dir name="/">
   <file name="Greeting.php" role="php"><tasks:replace from="@version@" to="version" type="package-info"/></file>
  </dir>
 </contents>
 <dependencies><required><php><min>8.0.0</min></php><pearinstaller><min>1.10.0</min></pearinstaller></required></dependencies>
 <phprelease/>
</package>
