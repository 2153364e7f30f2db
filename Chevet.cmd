@echo off
rem Starts Chevet on Windows with a double click.
setlocal
chcp 65001 >nul
title Chevet
if not exist "%~dp0run.py" goto zipped

rem Each Python is run, not looked for: the Microsoft Store puts a python.exe that is no Python on the PATH.
for %%P in (py python python3) do (
  set "CHEVET_PYTHON=%%P"
  call :try && goto start
)
echo Chevet a besoin de Python 3.11 ou plus récent, qui est gratuit.
echo Installez-le depuis https://www.python.org/downloads/ puis rouvrez ce fichier.
echo.
echo Chevet needs Python 3.11 or later, which is free.
echo Install it from https://www.python.org/downloads/ then open this file again.
goto failed

:try
call %CHEVET_PYTHON% -c "import sys; sys.exit(sys.hexversion // 0x30B0000 == 0)" >nul 2>nul
exit /b %errorlevel%

:zipped
echo Extrayez d'abord tout le dossier : clic droit sur le fichier ZIP, puis Extraire tout.
echo Extract the whole folder first: right-click the ZIP file, then Extract All.
goto failed

:start
call %CHEVET_PYTHON% "%~dp0run.py" %*
if %errorlevel% equ 0 exit /b 0

:failed
echo.
pause
exit /b 1
