--TEST--
Conversions between calendars, their names, Easter and errors
--FILE--
<?php
foreach ([0, 1, 347998, 1721425, 1721426, 2299161, 2375840, 2380952, 2460380, 2460000] as $day) {
    foreach ([CAL_GREGORIAN, CAL_JULIAN, CAL_JEWISH, CAL_FRENCH] as $calendar) {
        $date = cal_from_jd($day, $calendar);
        echo $date['date'], ' ', $date['abbrevmonth'], ' ';
        if ($date['year'] && cal_to_jd($calendar, $date['month'], $date['day'], $date['year']) != $day) echo 'LOST ';
    }
    echo jddayofweek($day, CAL_DOW_LONG), "\n";
}
foreach ([5783, 5784, 5785] as $year) {
    echo implode(' ', array_map(fn($month) => cal_days_in_month(CAL_JEWISH, $month, $year), range(1, 13))), "\n";
}
foreach ([0, 2, 4, 8] as $flags) echo bin2hex(jdtojewish(jewishtojd(6, 15, 5784), true, $flags)), "\n";
foreach ([1500, 1700, 2025] as $year) echo implode(' ', array_map(fn($mode) => easter_days($year, $mode), range(0, 3))), "\n";
echo jdtounix(2460000), ' ', cal_days_in_month(CAL_FRENCH, 13, 14), ' ', cal_info(CAL_JEWISH)['months'][7], "\n";
foreach ([fn() => cal_info(9), fn() => easter_date(1969), fn() => jdtounix(5), fn() => cal_days_in_month(0, 13, 1)] as $call) {
    try { $call(); } catch (ValueError $error) { echo $error->getMessage(), "\n"; }
}
--EXPECT--
0/0/0  0/0/0  0/0/0  0/0/0  Monday
11/25/-4714 Nov 1/2/-4713 Jan 0/0/0  0/0/0  Tuesday
9/7/-3761 Sep 10/7/-3761 Oct 1/1/1 Tishri 0/0/0  Monday
12/31/-1 Dec 1/2/1 Jan 4/17/3761 Tevet 0/0/0  Sunday
1/1/1 Jan 1/3/1 Jan 4/18/3761 Tevet 0/0/0  Monday
10/15/1582 Oct 10/5/1582 Oct 1/19/5343 Tishri 0/0/0  Friday
9/22/1792 Sep 9/11/1792 Sep 1/6/5553 Tishri 1/1/1 Vendemiaire Saturday
9/22/1806 Sep 9/10/1806 Sep 1/10/5567 Tishri 13/5/14 Extra Monday
3/10/2024 Mar 2/26/2024 Feb 6/30/5784 Adar I 0/0/0  Sunday
2/24/2023 Feb 2/11/2023 Feb 7/3/5783 Adar 0/0/0  Friday
30 30 30 29 30 0 29 30 29 30 29 30 29
30 29 29 29 30 30 29 30 29 30 29 30 29
30 30 30 29 30 0 29 30 29 30 29 30 29
e8e520e0e3f820e02720e4faf9f4e3
e8e520e0e3f820e02720e427faf9f4e3
e8e520e0e3f820e02720e420e0ecf4e9ed20faf9f4e3
e822e520e0e3f820e02720e4faf9f422e3
29 29 4 29
10 21 21 10
30 30 30 17
1677196800 5 Adar II
cal_info(): Argument #1 ($calendar) must be a valid calendar ID
easter_date(): Argument #1 ($year) must be a year after 1970 (inclusive)
jday must be between 2440588 and 106751993607888
Invalid date
