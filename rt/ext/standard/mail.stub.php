<?php

function mail(#[Path] string $to, #[Path] string $subject, #[Path] string $message, array|string $additional_headers = [], #[Path] string $additional_params = ''): bool {}
