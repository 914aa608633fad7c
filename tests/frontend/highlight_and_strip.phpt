--TEST--
Source can be highlighted and stripped
--FILE--
<?php
// a comment
echo highlight_string("<b> <?php echo \"a \$b\" . __LINE__; # c\n?>", true), "\n";
$path = tempnam(sys_get_temp_dir(), 'strip');
file_put_contents($path, "<?php  // a\n \$a /* b */ = <<<A\n x\n A;  f( 1 );");
echo php_strip_whitespace($path), "\n";
unlink($path);
--EXPECT--
<pre><code style="color: #000000">&lt;b&gt; <span style="color: #0000BB">&lt;?php </span><span style="color: #007700">echo </span><span style="color: #DD0000">"a </span><span style="color: #0000BB">$b</span><span style="color: #DD0000">" </span><span style="color: #007700">. </span><span style="color: #0000BB">__LINE__</span><span style="color: #007700">; </span><span style="color: #FF8000"># c
</span><span style="color: #0000BB">?&gt;</span></code></pre>
<?php  $a = <<<A
 x
 A;
f( 1 );
