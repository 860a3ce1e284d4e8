@echo off
rem Turns the headers that nvcc listed in DEPFILE.tmp into lines for nmake:
rem     makefile_nmake.cmd DEPFILE TARGET
rem Each header is also a target, so one that is deleted stops nothing. One with a character that
rem nmake would misread is misspelt instead, and so always counts as changed.
setlocal
set "output=%~2"
set "draft=%~1.new"
type NUL >"%draft%"
for /f "usebackq skip=1 tokens=*" %%h in ("%~1.tmp") do set "header=%%h" & call :add
del "%~1.tmp"
move /y "%draft%" "%~1" >NUL
exit /b

:add
if "%header:~-2%"==" \" set "header=%header:~0,-2%"
set "header=%header:\ = %"
set "header=%header:/=\%"
set "header=%header:#=_%"
set "header=%header:$=_%"
>>"%draft%" echo "%output%": "%header%"
>>"%draft%" echo "%header%":
exit /b
