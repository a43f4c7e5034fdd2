@echo off
rem The cortado command for Windows. In a checkout it builds first.
setlocal

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set "WAY_ON=install a JDK, 17 or later, and point JAVA_HOME at it."

"%JAVA%" -version >nul 2>&1 || goto no_java
"%JAVA%" --list-modules 2>nul | findstr /r "^java\.base@1[7-9] ^java\.base@[2-9][0-9]" >nul || goto old_java
"%JAVA%" --list-modules 2>nul | findstr /b "jdk.jshell@" >nul || goto no_jshell

for %%F in ("%~dp0..") do set "CORTADO_FILES=%%~fF"
if not exist "%~dp0pom.xml" goto run
set "CORTADO_FILES=%~dp0target\cortado"
call mvn --batch-mode --quiet -Dquick -DskipTests --file "%~dp0..\pom.xml" package 1>&2 || exit /b 1

:run
rem java.exe would expand wildcards in its arguments.
set CORTADO_ARGUMENTS=%*
"%JAVA%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "-Dcortado.home=%CORTADO_FILES%" -cp "%CORTADO_FILES%\lib\*;%CORTADO_FILES%\spark\jars\*" -Dcortado.arguments=CORTADO_ARGUMENTS dev.cortado.install.cli.Cortado
exit /b %ERRORLEVEL%

:no_java
echo cortado: There is no Java at "%JAVA%": %WAY_ON% 1>&2
exit /b 1

:old_java
echo cortado: "%JAVA%" is older than Java 17: %WAY_ON% 1>&2
exit /b 1

:no_jshell
echo cortado: "%JAVA%" is a JRE, which lacks JShell: %WAY_ON% 1>&2
exit /b 1
