@echo off
rem Runs the interlock command. Flags for its JVM are in conf\, and in INTERLOCK_OPTS, such as -Xmx2g.
setlocal DisableDelayedExpansion
for %%d in ("%~dp0..") do set "INTERLOCK_DIR=%%~fd"

set "INTERLOCK_JAVA="
if defined JAVA_HOME set "INTERLOCK_JAVA=%JAVA_HOME%\bin\java.exe"
if not defined JAVA_HOME for %%j in (java.exe) do set "INTERLOCK_JAVA=%%~$PATH:j"
if exist "%INTERLOCK_JAVA%" goto run
echo interlock: cannot find java.exe. Install JDK 17 or later, or set JAVA_HOME. 1>&2
exit /b 2

:run
rem These are meant for the user's JVMs. The command gives them back to the programs that it starts.
setlocal EnableDelayedExpansion
for %%v in (JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS) do if defined %%v (
  set "INTERLOCK_KEPT_%%v=!%%v!"
  set "%%v="
)
setlocal DisableDelayedExpansion

set INTERLOCK_FLAGS="@%INTERLOCK_DIR%\conf\jvm.options"
if exist "%INTERLOCK_DIR%\conf\%~1.options" set INTERLOCK_FLAGS=%INTERLOCK_FLAGS% "@%INTERLOCK_DIR%\conf\%~1.options"
"%INTERLOCK_JAVA%" %INTERLOCK_FLAGS% %INTERLOCK_OPTS% "-Dinterlock.home=%INTERLOCK_DIR%" -cp "%INTERLOCK_DIR%\lib\*" dev.interlock.cli.Main %*
exit /b %ERRORLEVEL%
