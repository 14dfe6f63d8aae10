#include "tools/player/storage/save_file.h"

static uint64_t hash_of(Bytes save) {
    return hash_bytes(save.data, save.size, 0);
}

// `whole` has no data when there is no such file.
static bool open_save(SaveFile *file, const char *name, Bytes *whole, Envelope *envelope,
                      Error *err) {
    *envelope = (Envelope){.content = BYTES_OF("")};
    if (!folder_read(file->folder, name, file->found, sizeof file->found, whole, err)) {
        return false;
    }
    if (!whole->data ||
        (envelope_open(envelope, STORED_SAVE, file->cart, *whole, err) &&
         (envelope->content.size <= SAVE_MAX_BYTES || envelope_damaged(STORED_SAVE, err)))) {
        return true;
    }
    Path path = folder_file(file->folder, name);
    return error_in_file(err, path.text);
}

static bool open_or_set_aside(SaveFile *file, Bytes *whole, Envelope *envelope, Error *err) {
    if (open_save(file, SAVE_NAME, whole, envelope, err)) {
        return true;
    }
    *whole = (Bytes){0};
    *envelope = (Envelope){.content = BYTES_OF("")};
    bool ok = err->code != ERR_FILE &&
              folder_set_aside(file->folder, SAVE_NAME, "damaged", &(FileName){0}, err);
    file->met_damage |= ok;
    return ok;
}

bool save_file_read(SaveFile *file, Error *err) {
    Bytes whole;
    Envelope envelope;
    if (!open_save(file, SAVE_NAME, &whole, &envelope, err)) {
        return false;
    }
    save_copy(&file->base, envelope.content);
    file->filed = hash_of(envelope.content);
    return true;
}

static Bytes seal(SaveFile *file, Bytes save) {
    return envelope_seal(STORED_SAVE, file->cart, save, file->sealed);
}

static bool is_kept_already(SaveFile *file, Bytes save) {
    EarlierList list = earlier_list(file->folder);
    for (int i = 0; i < list.count; i++) {
        Bytes whole;
        Envelope envelope;
        Error err;
        if (folder_read(file->folder, earlier_name(&list.all[i]).text, file->compared,
                        sizeof file->compared, &whole, &err) &&
            envelope_open(&envelope, STORED_SAVE, file->cart, whole, &err) &&
            bytes_equal(envelope.content, save)) {
            return true;
        }
    }
    return false;
}

bool save_file_keep(SaveFile *file, Bytes save, Cause cause, uint32_t worth, Error *err) {
    bool ok = is_kept_already(file, save) ||
              earlier_add(file->folder, seal(file, save), cause, worth, err);
    earlier_thin(file->folder);
    return ok;
}

// The save that is there is kept unless `old`, its content, is empty. `whole` is its file.
static bool replace(SaveFile *file, Bytes save, Bytes old, Bytes whole, Cause cause, Error *err) {
    if ((old.size && !is_kept_already(file, old) &&
         !earlier_add(file->folder, whole, cause, 0, err)) ||
        !folder_write(file->folder, SAVE_NAME, seal(file, save), err)) {
        return false;
    }
    file->filed = hash_of(save);
    return true;
}

bool save_file_write(SaveFile *file, Bytes save, Error *err) {
    Bytes whole;
    Envelope found;
    if (!open_or_set_aside(file, &whole, &found, err)) {
        return false;
    }
    bool differs = whole.data && !bytes_equal(found.content, save);
    bool is_of_copy = differs && hash_of(found.content) != file->filed;
    file->met_copy |= is_of_copy;
    file->has_yielded |= is_of_copy && file->yields;
    if (file->has_yielded) {
        return save_file_keep(file, save, BY_COPY, 0, err);
    }
    bool keeps = is_of_copy || (differs && !found.is_same_build);
    Bytes merged = save_merge(save_bytes(&file->base), save, found.content, &file->merged);
    if (!replace(file, merged, keeps ? found.content : (Bytes){0}, whole,
                 is_of_copy ? BY_COPY : BY_BUILD, err)) {
        return false;
    }
    if (keeps) {
        earlier_thin(file->folder);
    }
    save_copy(&file->base, save);
    return true;
}

bool save_file_restore(SaveFile *file, const Earlier *earlier, Error *err) {
    Bytes whole;
    Envelope found;
    file->merged.size = 0;
    if (earlier) {
        FileName name = earlier_name(earlier);
        if (!open_save(file, name.text, &whole, &found, err)) {
            return false;
        }
        if (!whole.data) {
            return error_set(err, ERR_FILE, "that earlier save has gone. Choose another.");
        }
        save_copy(&file->merged, found.content);
    }
    Bytes save = save_bytes(&file->merged);
    if (!open_or_set_aside(file, &whole, &found, err)) {
        return false;
    }
    bool keeps = !bytes_equal(found.content, save);
    if (!replace(file, save, keeps ? found.content : (Bytes){0}, whole, BY_RESTORING, err)) {
        return false;
    }
    if (earlier) { // The two change places, so trying each in turn pushes none out.
        folder_remove(file->folder, earlier_name(earlier).text);
    }
    save_copy(&file->base, save);
    return true;
}
