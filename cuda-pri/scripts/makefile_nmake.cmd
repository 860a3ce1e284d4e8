@echo off
rem Converts the headers that nvcc listed in DEPFILE.tmp to rules for nmake:  makefile_nmake.cmd DEPFILE TARGET
rem Each header also gets an empty rule, so that deleting a header does not stop nmake. nmake would misread # or $ in
rem a path, so those become _. No file has the resulting name, so nmake always treats that header as changed.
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
