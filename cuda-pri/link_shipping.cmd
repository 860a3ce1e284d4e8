@echo off
rem Copies the CUDA DLLs that a target needs, or removes the copies:
rem     link_shipping.cmd ACTION TARGET DESTINATION CUDA_FOLDERS
rem ACTION is copy or remove. The folders are split by semicolons. The driver's DLLs are not in them.
setlocal
set "action=%~1"
set "destination=%~f3"
set "folders=%~4"
set failed=0
if not exist "%~2" if %action%==remove exit /b 0
dumpbin /nologo /dependents "%~2" >NUL || exit /b 1
call :visit "%~2"
exit /b %failed%

rem A file's imports, and then what it opens when it is called.
:visit
for /f %%n in ('dumpbin /nologo /dependents %1') do if /i "%%~xn"==".dll" call :take %%n
set "name=%~n1"
if /i "%name:~0,7%"=="nvrtc64" call :take "nvrtc-builtins64_*.dll"
if /i "%name:~0,7%"=="cufft64" call :take "nvrtc64_*_0.dll" "nvJitLink_*.dll"
set "name=%~n1"
if /i "%name:~0,7%"=="cudnn64" call :take "cudnn_*.dll" "cublasLt64_*.dll" "nvrtc64_*_0.dll"
exit /b

:take
if "%~1"=="" exit /b
for %%d in ("%folders:;=" "%") do for %%f in ("%%~d\%~1") do if exist "%%~f" call :ship "%%~f"
shift
goto take

:ship
if defined seen_%~n1 exit /b
set "seen_%~n1=1"
if /i "%~f1"=="%destination%\%~nx1" exit /b
if %action%==remove if exist "%destination%\%~nx1" del "%destination%\%~nx1"
if %action%==copy echo cuda.pri: installing "%destination%\%~nx1"
if %action%==copy copy /y %1 "%destination%\%~nx1" >NUL || set failed=1
call :visit %1
exit /b
