<?php
// dompdf has no launcher of its own. Usage: html-to-pdf PAGE PDF
error_reporting(E_ALL & ~E_DEPRECATED);
require 'dompdf/autoload.php';

$dompdf = new Dompdf\Dompdf(['chroot' => getcwd(), 'tempDir' => sys_get_temp_dir(), 'fontCache' => sys_get_temp_dir()]);
$dompdf->loadHtmlFile($argv[1]);
$dompdf->render();
file_put_contents($argv[2], $dompdf->output(['compress' => 0]));
echo $dompdf->getCanvas()->get_page_count(), " pages\n";
