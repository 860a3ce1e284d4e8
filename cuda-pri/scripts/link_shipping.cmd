@echo off
rem Copies the CUDA DLLs that a target needs, or removes the copies:
rem     link_shipping.cmd copy OWNER DESTINATION TARGET CUDA_FOLDERS
rem     link_shipping.cmd remove OWNER DESTINATION
rem CUDA_FOLDERS is separated by semicolons. The driver's DLLs are not in those folders, so they are never copied.
rem The folder .cuda-libraries records which programs need each DLL. link_shipping.sh explains how.
setlocal
set "owner=%~2"
set "destination=%~f3"
set "claims=%~f3\.cuda-libraries"
set "folders=%~5"
set failed=0
if %1==remove goto remove
dumpbin /nologo /dependents "%~4" >NUL || exit /b 1
call :visit "%~4"
exit /b %failed%

rem Copies the DLLs that a file imports, and then the DLLs that NVRTC, cuFFT and cuDNN load at run time.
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
if exist "%destination%\%~nx1" if not exist "%claims%\%~nx1" goto foreign
echo cuda.pri: installing "%destination%\%~nx1"
if not exist "%claims%\%~nx1" mkdir "%claims%\%~nx1"
type NUL >"%claims%\%~nx1\%owner%"
copy /y %1 "%destination%\%~nx1" >NUL || set failed=1
goto visit

:foreign
for %%f in ("%destination%\%~nx1") do if %%~zf==%~z1 goto visit
set "fix=Remove it, or change cuda_libraries.path."
echo ERROR: cuda.pri: "%destination%\%~nx1" differs from %1, and another installer put it there. %fix%
set failed=1
exit /b

:remove
if not exist "%claims%" exit /b 0
for /f "delims=" %%n in ('dir /b "%claims%"') do if exist "%claims%\%%n\%owner%" call :release "%claims%\%%n"
rmdir "%claims%" 2>NUL
exit /b 0

:release
del "%~1\%owner%"
rmdir %1 2>NUL
if not exist %1 del "%destination%\%~nx1"
exit /b
