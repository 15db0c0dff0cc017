@echo off
where py >nul 2>nul && (set "PY=py -3") || (set "PY=python")
%PY% "%~dp0run" %*
if errorlevel 1 pause
