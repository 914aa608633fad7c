<?php

declare(heavy=1, conceals=1);

class SodiumException extends Exception {}
