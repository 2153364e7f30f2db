@echo off
rem Starts Chevet on Windows with a double click. It holds no accent, so any code page reads it.
setlocal
title Chevet
if not exist "%~dp0run.py" goto zipped

rem Each Python is run, not looked for: the Microsoft Store puts a python.exe that is no Python on the PATH.
set "CHEVET_PYTHON="
for %%P in (py python python3) do call :try %%P
if defined CHEVET_PYTHON goto start
echo Chevet a besoin de Python (3.11 au minimum), qui est gratuit.
echo Installez-le depuis https://www.python.org/downloads/ puis rouvrez ce fichier.
echo.
echo Chevet needs Python 3.11 or later, which is free.
echo Install it from https://www.python.org/downloads/ then open this file again.
goto failed

:try
if defined CHEVET_PYTHON exit /b
%1 -c "import sys; sys.exit(42 if sys.hexversion // 0x30B0000 else 1)" >nul 2>nul
if %errorlevel% equ 42 set "CHEVET_PYTHON=%1"
exit /b

:zipped
echo Extrayez d'abord tout le dossier : clic droit sur le fichier ZIP, puis Extraire tout.
echo Extract the whole folder first: right-click the ZIP file, then Extract All.
goto failed

:start
%CHEVET_PYTHON% "%~dp0run.py" %*
if %errorlevel% equ 0 exit /b 0

:failed
echo.
pause
exit /b 1
