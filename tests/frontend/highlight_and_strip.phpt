--TEST--
Source can be highlighted and stripped
--FILE--
<?php
// a comment
echo highlight_string("<b> <?php echo \"a \$b\" . __LINE__; # c\n?>", true), "\n";
echo php_strip_whitespace( /* of this file */ __FILE__ ), <<<END

    done
    END;
--EXPECT--
<pre><code style="color: #000000">&lt;b&gt; <span style="color: #0000BB">&lt;?php </span><span style="color: #007700">echo </span><span style="color: #DD0000">"a </span><span style="color: #0000BB">$b</span><span style="color: #DD0000">" </span><span style="color: #007700">. </span><span style="color: #0000BB">__LINE__</span><span style="color: #007700">; </span><span style="color: #FF8000"># c
</span><span style="color: #0000BB">?&gt;</span></code></pre>
<?php
 echo highlight_string("<b> <?php echo \"a \$b\" . __LINE__; # c\n?>", true), "\n"; echo php_strip_whitespace( __FILE__ ), <<<END

    done
    END;

done
