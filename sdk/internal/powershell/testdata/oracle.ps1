# Prints, for each line of JSON with a "command", what PowerShell's own parser finds in it. It runs none of them.
using namespace System.Management.Automation.Language
param([string]$Path)

function Show-Element($element) {
    if ($element -is [CommandParameterAst]) {
        $name = '-' + $element.ParameterName
        if ($element.Argument) { return $name + ':' + (Show-Element $element.Argument) }
        return $name
    }
    if ($element -is [StringConstantExpressionAst]) { return $element.Value }
    if ($element -is [ConstantExpressionAst]) { return $element.Extent.Text }
    if ($element -is [VariableExpressionAst]) { return '$' + $element.VariablePath.UserPath }
    if ($element -is [UsingExpressionAst]) { return $element.Extent.Text }
    if ($element -is [ArrayLiteralAst]) { return @(foreach ($item in $element.Elements) { Show-Element $item }) -join ',' }
    return '?'
}

# A command in an attribute only checks a parameter, and is left out.
function Test-InAttribute($node) { $node -and ($node -is [AttributeAst] -or (Test-InAttribute $node.Parent)) }

foreach ($line in [IO.File]::ReadLines($Path)) {
    $code = [Text.Json.JsonDocument]::Parse($line).RootElement.GetProperty('command').GetString()
    $errors = $null
    $tree = [Parser]::ParseInput($code, [ref]$null, [ref]$errors)
    $commands = @(foreach ($command in $tree.FindAll({ $args[0] -is [CommandAst] }, $true)) {
        if (Test-InAttribute $command) { continue }
        $words = @(foreach ($element in $command.CommandElements) { Show-Element $element })
        $files = @(foreach ($redirect in $command.Redirections) {
            if ($redirect -is [FileRedirectionAst]) { '>' + (Show-Element $redirect.Location) }
        })
        ($words + $files) -join '|'
    })
    $isValid = -not ($errors | Where-Object ErrorId -NotIn TypeNotFound, ModuleNotFoundDuringParse)
    if (-not $isValid) { $commands = @() }
    [ordered]@{ command = $code; valid = $isValid; commands = $commands } | ConvertTo-Json -Compress
}
