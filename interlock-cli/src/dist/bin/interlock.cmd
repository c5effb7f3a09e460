@echo off
rem Runs the interlock command. Flags for its JVM are in conf\, and in INTERLOCK_OPTS, such as -Xmx2g.
rem A path may hold parentheses, so none is expanded inside a block.
setlocal DisableDelayedExpansion
for %%d in ("%~dp0..") do set "INTERLOCK_DIR=%%~fd"
rem A drive's root ends in a backslash, which would escape the quote that follows it.
if "%INTERLOCK_DIR:~-1%"=="\" set "INTERLOCK_DIR=%INTERLOCK_DIR%."

rem These are meant for the user's JVMs. The command gives them back to the programs that it starts.
setlocal EnableDelayedExpansion
if defined JAVA_TOOL_OPTIONS set "INTERLOCK_KEPT_JAVA_TOOL_OPTIONS=!JAVA_TOOL_OPTIONS!"
set "JAVA_TOOL_OPTIONS="
if defined JDK_JAVA_OPTIONS set "INTERLOCK_KEPT_JDK_JAVA_OPTIONS=!JDK_JAVA_OPTIONS!"
set "JDK_JAVA_OPTIONS="
if defined _JAVA_OPTIONS set "INTERLOCK_KEPT__JAVA_OPTIONS=!_JAVA_OPTIONS!"
set "_JAVA_OPTIONS="
setlocal DisableDelayedExpansion

if defined JAVA_HOME goto home
set "INTERLOCK_JAVA="
for %%j in (java.exe) do set "INTERLOCK_JAVA=%%~$PATH:j"
if defined INTERLOCK_JAVA goto check
set "INTERLOCK_JAVA=java.exe"
goto missing

:home
set "INTERLOCK_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if not exist "%INTERLOCK_JAVA%" goto missing

:check
rem The java.exe on the PATH is often a stub with no release file. This flag came with JDK 17.
"%INTERLOCK_JAVA%" --enable-native-access=ALL-UNNAMED -Xmx32m -version >nul 2>&1
if not "%ERRORLEVEL%"=="0" goto old

set INTERLOCK_FLAGS="@%INTERLOCK_DIR%\conf\jvm.options"
if exist "%INTERLOCK_DIR%\conf\%~1.options" set INTERLOCK_FLAGS=%INTERLOCK_FLAGS% "@%INTERLOCK_DIR%\conf\%~1.options"
"%INTERLOCK_JAVA%" %INTERLOCK_FLAGS% %INTERLOCK_OPTS% "-Dinterlock.home=%INTERLOCK_DIR%" -cp "%INTERLOCK_DIR%\lib\*" dev.interlock.cli.Main %*
exit /b %ERRORLEVEL%

:missing
echo interlock: cannot find "%INTERLOCK_JAVA%". Install JDK 17 or later, or set JAVA_HOME. 1>&2
exit /b 2

:old
echo interlock: "%INTERLOCK_JAVA%" is too old, or does not start. Install JDK 17 or later, or set JAVA_HOME. 1>&2
exit /b 2
