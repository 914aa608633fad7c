<?php

// The client that mysqli and pdo_mysql share. It has the name that programs ask for to learn how results are typed.
declare(heavy=1, needs='openssl');
