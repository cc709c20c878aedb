@echo off
rem Runs servelens on Windows, from an unpacked archive or from a checkout.
rem docs\install.md lists the environment variables that it reads.
setlocal
set "HERE=%~dp0"
set "HERE=%HERE:~0,-1%"

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
if defined JAVA_HOME (if not exist "%JAVA%" goto nojava) else (where /q java || goto nojava)

set "JARS=%HERE%\lib"
if exist "%JARS%\servelens.jar" goto run

rem In a checkout Maven decides what is stale.
set "JARS=%HERE%\kit\target\launcher\lib"
where /q mvn || goto nomaven
call mvn -B -q -f "%HERE%\kit\pom.xml" "-Dlauncher.directory=%HERE%\kit\target\launcher" package 1>&2
if errorlevel 1 exit /b 2

:run
"%JAVA%" -XX:+UseSerialGC -Xmn64m -Xms192m -XX:MaxRAMPercentage=75 -Djava.awt.headless=true -Dfile.encoding=UTF-8 "-Dservelens.home=%HERE%" %JAVA_OPTS% -cp "%JARS%\servelens.jar;%JARS%\deps\*" dev.servelens.internal.cli.Main %*
exit /b %ERRORLEVEL%

:nojava
echo servelens: Java 17 or newer is needed. Install it, or set JAVA_HOME. 1>&2
exit /b 2

:nomaven
echo servelens: building needs Maven 3.8 or newer. Install it, or use a packaged archive. 1>&2
exit /b 2
