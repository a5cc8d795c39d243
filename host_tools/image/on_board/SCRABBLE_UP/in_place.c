// _in_place.bytes_at(address, length): a bytes object whose content stays in flash. uctypes would copy it.

#include "py/objstr.h"
#include "py/runtime.h"

static mp_obj_t in_place_bytes_at(mp_obj_t address, mp_obj_t length) {
    mp_obj_str_t *bytes = mp_obj_malloc(mp_obj_str_t, &mp_type_bytes);
    bytes->hash = 0; // worked out on demand
    bytes->len = mp_obj_get_int(length);
    bytes->data = (const byte *)mp_obj_get_int(address);
    return MP_OBJ_FROM_PTR(bytes);
}
static MP_DEFINE_CONST_FUN_OBJ_2(in_place_bytes_at_obj, in_place_bytes_at);

static const mp_rom_map_elem_t in_place_globals_table[] = {
    { MP_ROM_QSTR(MP_QSTR___name__), MP_ROM_QSTR(MP_QSTR__in_place) },
    { MP_ROM_QSTR(MP_QSTR_bytes_at), MP_ROM_PTR(&in_place_bytes_at_obj) },
};
static MP_DEFINE_CONST_DICT(in_place_globals, in_place_globals_table);

const mp_obj_module_t in_place_module = {
    .base = { &mp_type_module },
    .globals = (mp_obj_dict_t *)&in_place_globals,
};
MP_REGISTER_MODULE(MP_QSTR__in_place, in_place_module);
