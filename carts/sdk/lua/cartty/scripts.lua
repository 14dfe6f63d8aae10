-- `require`, `dofile` and `loadfile`, over the scripts in the cart.
local _, native, kit = ...

---@class Script
---@field text string
---@field path string
---@field chunk function It keeps the prototypes alive, and is never called itself.

kit.scripts = {} ---@type table<string, Script> Those that have been loaded.
kit.required = {} ---@type string[] Modules' names, in order.

---@param name string
---@return Script?
function kit.compile(name)
    local text, path = native.read_script(name)
    if not text then
        return nil
    end
    local chunk, problem = load(text, "@" .. path)
    return { text = text, path = path, chunk = chunk or error(problem, 0) }
end

---@param name string
---@param globals table
---@param scripts? table<string, Script>
---@return function?
local function open(name, globals, scripts)
    scripts = scripts or kit.scripts
    scripts[name] = scripts[name] or kit.compile(name)
    if not scripts[name] then
        return nil
    end
    local chunk = native.new_closure(native.prototype_of(scripts[name].chunk))
    debug.setupvalue(chunk, 1, globals)
    return chunk
end

---@param name string
---@param globals table
---@param scripts? table<string, Script>
function kit.run_script(name, globals, scripts)
    return assert(open(name, globals, scripts))()
end

---@param name string
local function refuse_module(name)
    local modules = {}
    for file in pairs(native.list_scripts()) do
        modules[file:gsub("%.lua$", ""):gsub("/init$", ""):gsub("/", ".")] = true
    end
    native.raise(("module '%s' not found: there is no %s.lua in the game's folder or its `uses`.%s"):format(
        name, name:gsub("%.", "/"), kit.suggestion(name:gsub("%.lua$", ""), modules)))
end

-- How many times each module is in the middle of loading. Twice may yet end, behind some guard.
local loading = {} ---@type table<string, integer>
local LOADING = { __close = function(mark) loading[mark.name] = loading[mark.name] - 1 end }

---@param name string
---@param loader function
---@param file string
---@return any
local function load_module(name, loader, file)
    loading[name] = (loading[name] or 0) + 1
    local _ <close> = setmetatable({ name = name }, LOADING)
    if loading[name] > 2 then
        native.raise(("module '%s' is required while it loads. Move one `require` of the circle into the function that needs it.")
            :format(name))
    end
    return (loader(name, file))
end

---@param globals table
---@param scripts? table<string, Script>
---@return table
local function new_package(globals, scripts)
    local package = { loaded = {}, preload = {}, path = "?.lua;?/init.lua", cpath = "", config = "/\n;\n?\n!\n-\n" }
    package.searchers = {
        function(name)
            return package.preload[name], ":preload:"
        end,
        function(name)
            for pattern in package.path:gmatch("[^;]+") do
                local file = pattern:gsub("%?", { ["?"] = name:gsub("%.", "/") }):gsub("^%.?/+", "")
                local chunk = open(file, globals, scripts)
                if chunk then
                    return chunk, file
                end
            end
        end,
    }
    for _, name in ipairs { "_G", "coroutine", "ct", "debug", "io", "math", "os", "string", "table", "utf8" } do
        package.loaded[name] = globals[name]
    end
    package.loaded.package = package
    return package
end

--- Gives a table of globals the functions that load scripts into it.
---@param globals table
---@param scripts? table<string, Script>
function kit.add_loaders(globals, scripts)
    local package = new_package(globals, scripts)
    globals.package = package

    function globals.require(name)
        if type(name) ~= "string" then
            native.refuse(name, "require", "a string")
        elseif package.loaded[name] then
            return package.loaded[name]
        end
        for _, search in ipairs(package.searchers) do
            local loader, file = search(name)
            if type(loader) == "function" then
                local module = load_module(name, loader, file)
                if module ~= nil or package.loaded[name] == nil then
                    package.loaded[name] = module == nil or module
                end
                kit.required[#kit.required + 1] = not scripts and name or nil
                return package.loaded[name], file
            end
        end
        refuse_module(name)
    end

    function globals.loadfile(name, _, environment)
        local chunk = open(tostring(name):gsub("^%./", ""), environment or globals, scripts)
        return chunk, not chunk and ("cannot open %s: the game has no such script"):format(name) or nil
    end

    function globals.dofile(name)
        local chunk, problem = globals.loadfile(name)
        return (chunk or native.raise(problem))()
    end
end

kit.add_loaders(_G)
